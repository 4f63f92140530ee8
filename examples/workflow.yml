# A workflow that shows where a pasted document is cut: Start -> chunk -> End. Install the plugin,
# then import this file from Dify's Studio page.
kind: app
version: 0.6.0
# An entry here would name one build by its hash, and prompt everyone who has another. The tool's
# node names the plugin instead, so that Dify's editor marks it only when it is missing.
dependencies: []
app:
  mode: workflow
  name: Preview seamcut chunks
  description: Returns a document's chunks, and each one's lines and heading path.
  icon: "🧵"
  icon_background: "#E4FBCC"
  use_icon_as_answer_icon: false
workflow:
  conversation_variables: []
  environment_variables: []
  features: {}
  graph:
    viewport: {x: 0, y: 0, zoom: 1}
    nodes:
      - id: start
        type: custom
        position: {x: 80, y: 240}
        data:
          type: start
          title: Start
          variables:
            - variable: document
              label: Markdown
              type: paragraph
              required: true
              max_length: 1000000
              options: []
      - id: cut
        type: custom
        position: {x: 400, y: 240}
        data:
          type: tool
          title: Chunk
          provider_id: seamcut/seamcut/seamcut
          provider_name: seamcut/seamcut/seamcut
          provider_type: builtin
          plugin_id: seamcut/seamcut
          plugin_unique_identifier: seamcut/seamcut
          is_team_authorization: true
          tool_name: chunk
          tool_label: Chunk
          tool_node_version: "2"
          tool_parameters:
            input_text: {type: mixed, value: "{{#start.document#}}"}
          tool_configurations:
            max_chunk_size: {type: constant, value: 1024}
            include_context: {type: constant, value: true}
            include_records: {type: constant, value: true}
      - id: end
        type: custom
        position: {x: 720, y: 240}
        data:
          type: end
          title: End
          outputs:
            - variable: chunks
              value_selector: [cut, result]
              value_type: array[string]
            - variable: records
              value_selector: [cut, records]
              value_type: array[object]
    edges:
      - id: start-cut
        type: custom
        source: start
        sourceHandle: source
        target: cut
        targetHandle: target
        data: {sourceType: start, targetType: tool}
      - id: cut-end
        type: custom
        source: cut
        sourceHandle: source
        target: end
        targetHandle: target
        data: {sourceType: tool, targetType: end}
