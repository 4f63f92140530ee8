"""The Dify plugin's process. The daemon starts it as `python -m main`."""

from dify_plugin import DifyPluginEnv, Plugin

# The daemon gives a call 600 s. The SDK's own default would end a serverless call at 300.
plugin = Plugin(DifyPluginEnv(MAX_REQUEST_TIMEOUT=600))

if __name__ == "__main__":
    plugin.run()
