"""The screens of a visit. Each returns a result, and knows nothing of what comes next."""
