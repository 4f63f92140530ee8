"""Short documents, model-written, and the encodings that each language is saved in."""

FILLER = "## Install\n\nRun the installer and wait for it to finish. See the log if it fails.\n\n"

TEXTS = {
    "english": "# Notes\n\nIt’s a “quoted” word — and José’s naïve résumé costs €5… © 2024\n",
    "french": "# Présentation\n\nLe système démarre après la mise à jour. Vérifiez « l’état » du "
    "réseau, puis redémarrez la fenêtre où s’affiche le reçu.\n",
    "german": "# Übersicht\n\nDie Größe der Datei lässt sich ändern. Öffnen Sie dafür das Menü "
    "„Zubehör“ und wählen Sie eine Schaltfläche.\n",
    "spanish": "# Guía\n\n¿Cómo se añade una página? Abra el menú de configuración y elija la "
    "opción «más rápida». ¡Ya está!\n",
    "portuguese": "# Instalação\n\nNão é possível abrir as opções sem permissão. Você verá a "
    "versão amanhã, após a atualização.\n",
    "russian": "# Установка\n\nЗапустите программу и выберите язык. Затем укажите папку — "
    "например, «Документы». Всё остальное настроится само.\n",
    "plain russian": "# Установка\n\nЗапустите программу и выберите язык. Затем укажите папку для "
    "документов. Остальное настроится без вашего участия.\n",
    "chinese": "# 安装指南\n\n请先下载安装程序，然后按照提示完成设置。如果出现错误，请查看日志。\n",
    "traditional": "# 安裝說明\n\n請先下載安裝程式，然後依照提示完成設定。若有錯誤，請查看記錄。\n",
    "japanese": "# インストール\n\n設定ファイルを開いて、言語を選択してください。保存します。\n",
    "korean": "# 설치 안내\n\n먼저 설치 파일을 내려받은 다음 안내에 따라 설정을 마치십시오.\n",
    "polish": "# Instalacja\n\nUruchom program i wybierz język. Następnie wskaż ścieżkę do "
    "plików, które mają zostać usunięte, i zatwierdź wybór.\n",
    "czech": "# Instalace\n\nSpusťte program a vyberte jazyk. Poté zadejte složku, která může "
    "obsahovat další soubory, a potvrďte své nastavení.\n",
    "turkish": "# Kurulum\n\nProgramı başlatın ve dilinizi seçin. Ardından değiştirmek "
    "istediğiniz dosyayı açın.\n",
    "greek": "# Εγκατάσταση\n\nΞεκινήστε το πρόγραμμα και επιλέξτε τη γλώσσα σας.\n",
}

USUAL = [
    *((name, "cp1252") for name in ("french", "german", "spanish", "portuguese")),
    ("russian", "cp1251"),
    ("chinese", "gb18030"),
    ("traditional", "gb18030"),
    ("japanese", "cp932"),
]
UNUSUAL = [
    *(("plain russian", name) for name in ("koi8-r", "cp866", "iso8859-5")),
    ("traditional", "big5"),
    ("japanese", "euc-jp"),
    ("japanese", "iso2022-jp"),
    ("korean", "euc-kr"),
    ("polish", "cp1250"),
    ("polish", "iso8859-2"),
    ("czech", "cp1250"),
    ("turkish", "cp1254"),
    ("greek", "cp1253"),
]
SHAPES = {
    "short": lambda text: text,
    "long": lambda text: text * 700,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "one line": lambda text: text.replace("\n", " ") * 700,
    "mostly ascii": lambda text: FILLER * 20 + text + FILLER * 20,
    "late": lambda text: FILLER * 4000 + text,
}
