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
    en_US: Reads PDFs, office files, mail, scans and text, and cuts them into chunks for a knowledge base. The labels and help, in all four languages, are model-written.
    zh_Hans: 读取 PDF、Office 文件、邮件、扫描件和文本，并切分为知识库分段。四种语言的标签和帮助文字均由模型撰写。
    ja_JP: PDF・Office ファイル・メール・スキャン・テキストを読み取り、ナレッジベース用のチャンクに分割します。4 言語のラベルとヘルプはモデルが作成したものです。
    pt_BR: Lê PDFs, arquivos do Office, e-mails, digitalizações e texto, e os divide em trechos para uma base de conhecimento. Os rótulos e a ajuda, nos quatro idiomas, foram escritos por um modelo.
tools:
  - tools/chunk.yaml
  - tools/chunk_parent_child.yaml
  - tools/chunk_qa.yaml
  - tools/chunk_semantic.yaml
  - tools/markdown_chunk_tool.yaml
extra:
  python:
    source: provider/seamcut.py
