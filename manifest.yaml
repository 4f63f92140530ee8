type: plugin
author: seamcut
name: seamcut
version: 0.3.0
created_at: 2026-12-25T00:00:00Z
icon: icon.svg
privacy: PRIVACY.md
tags: [rag]
label:
  en_US: seamcut
  zh_Hans: seamcut
  ja_JP: seamcut
  pt_BR: seamcut
description:
  en_US: Reads PDFs, office files, mail, scans and text, and cuts them into general, parent-child, Q&A or semantic chunks for a knowledge base. Tables and code stay whole, and each chunk carries its headings.
  zh_Hans: 读取 PDF、Office 文件、邮件、扫描件和文本，并切分为通用、父子、问答或语义分段，供知识库使用。表格和代码保持完整，每个分段都带有所属标题。
  ja_JP: PDF・Office ファイル・メール・スキャン・テキストを読み取り、ナレッジベース用の汎用・親子・Q&A・セマンティックのチャンクに分割します。表とコードは分断せず、各チャンクに見出しを付けます。
  pt_BR: Lê PDFs, arquivos do Office, e-mails, digitalizações e texto, e os divide em trechos gerais, pai-filho, de perguntas e respostas ou semânticos para uma base de conhecimento. Tabelas e código ficam inteiros, e cada trecho leva seus títulos.
resource:
  memory: 2147483648
  permission:
    model:
      enabled: true
      llm: true
      text_embedding: true
plugins:
  tools:
    - provider/seamcut.yaml
meta:
  version: 0.0.1
  minimum_dify_version: 1.11.3
  arch: [amd64, arm64]
  runner:
    language: python
    version: "3.12"
    entrypoint: main
