"""The provider that holds the tools."""

from typing import Any

from dify_plugin import ToolProvider


class SeamcutProvider(ToolProvider):
    def _validate_credentials(self, credentials: dict[str, Any]) -> None:
        """The tools need no credentials."""
