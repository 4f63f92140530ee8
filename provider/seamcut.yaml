identity:
  author: seamcut
  name: seamcut
  icon: icon.svg
  tags: [rag]
  label:
    en_US: seamcut
    zh_Hans: seamcut
    ja_JP: seamcut
    pt_BR: seamcut
  description:
    en_US: Cuts Markdown and text into chunks for a knowledge base. The labels and help, in all four languages, are model-written.
    zh_Hans: 将 Markdown 和文本切分为知识库分段。四种语言的标签和帮助文字均由模型撰写。
    ja_JP: Markdown やテキストをナレッジベース用のチャンクに分割します。4 言語のラベルとヘルプはモデルが作成したものです。
    pt_BR: Divide Markdown e texto em trechos para uma base de conhecimento. Os rótulos e a ajuda, nos quatro idiomas, foram escritos por um modelo.
tools:
  - tools/chunk.yaml
  - tools/chunk_parent_child.yaml
  - tools/chunk_qa.yaml
  - tools/chunk_semantic.yaml
  - tools/markdown_chunk_tool.yaml
extra:
  python:
    source: provider/seamcut.py
