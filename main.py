"""The Dify plugin's process. The daemon starts it as `python -m main`."""

import os

from dify_plugin import DifyPluginEnv, Plugin

# Hugging Face's Xet client waits outside gevent, so a stalled download would stop the heartbeats.
os.environ["HF_HUB_DISABLE_XET"] = "1"
# With no threads, tokenizers can count by its quicker call.
os.environ["TOKENIZERS_PARALLELISM"] = "false"

# The daemon gives a call 600 s. The SDK's own default would end a serverless call at 300.
plugin = Plugin(DifyPluginEnv(MAX_REQUEST_TIMEOUT=600))

if __name__ == "__main__":
    plugin.run()
