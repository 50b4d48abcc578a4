@echo off
rem What `make run` and `make test` do, for Windows, which has no make.
setlocal
cd /d "%~dp0"
set EXTRAS=
if "%~1" == "test" set EXTRAS=[test]
if not "%~1" == "run" if not "%~1" == "test" (
    echo On Windows there are two commands: .\make run, and .\make test
    exit /b 2
)

rem Install again when the time or the size of pyproject.toml has changed.
for %%F in (pyproject.toml) do set WANTED=%%~tF %%~zF
set INSTALLED=
if exist .venv\.has-%1 set /p INSTALLED=<.venv\.has-%1
if "%INSTALLED%" == "%WANTED%" goto ready
if exist .venv\Scripts\pip.exe goto install

if defined PYTHON goto check
set PYTHON=py
py --version >nul 2>&1
if errorlevel 1 set PYTHON=python
:check
"%PYTHON%" -c "import sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)" >nul 2>&1
if errorlevel 1 (
    echo Nimatron needs a 64-bit Python, 3.11 or later. Install it from python.org.
    exit /b 1
)
"%PYTHON%" -m venv .venv
if errorlevel 1 exit /b 1

:install
.venv\Scripts\python -m pip install -q --disable-pip-version-check --prefer-binary -e ".%EXTRAS%"
if errorlevel 1 exit /b 1
>.venv\.has-%1 echo %WANTED%

:ready
if "%~1" == "run" .venv\Scripts\nimatron
if "%~1" == "test" .venv\Scripts\pytest -q -n auto
exit /b %errorlevel%
