"""The screens of a visit. Each hands back a result, and knows nothing of what comes next."""
