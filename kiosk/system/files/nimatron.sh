#!/bin/sh
# Written by `nimatron install`: gives the staff's commands the exhibit's settings and records.
program=@program@
config=@config@

case ${1-} in
    check | wiring) who=$(id -un) ;;
    doctor) who=@user@ ;;  # so that it has only the exhibit's permissions
    protect | report | selftest) who=root ;;
    *) exec "$program" "$@" ;;
esac

command=$1
shift
export XDG_DATA_HOME=@state@ STATE_DIRECTORY=@state@
set -- "$program" "$command" --config "$config" "$@"
[ "$who" = "$(id -un)" ] || set -- sudo -u "$who" --preserve-env=XDG_DATA_HOME,STATE_DIRECTORY "$@"
exec "$@"
