"""Hold what the plugin and `seamcut push` must both know of Dify."""
