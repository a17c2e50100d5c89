"""Every way to type each colour. Case and width do not matter, and any language works anywhere.

Only the English initials are read alone: other languages' initials clash with them
(G is gelb as well as grün).
"""

COLOUR_WORDS = {
    "R": "r red 🔴 🟥 ❤ ♥ rojo roja rot красный красная красное "
    "紅 红 紅色 红色 赤 赤色 あか レッド 빨강 빨간 빨간색 빨강색 빨",
    "Y": "y yellow 🟡 🟨 💛 amarillo amarilla gelb жёлтый жёлтая жёлтое "
    "黃 黄 黃色 黄色 き きいろ イエロー 노랑 노란 노란색 노랑색 노",
    "G": "g green 🟢 🟩 💚 verde grün gruen grun зелёный зелёная зелёное "
    "綠 绿 綠色 绿色 緑 緑色 みどり グリーン 초록 초록색 녹색 초",
    "B": "b blue 🔵 🟦 💙 azul blau синий синяя синее голубой "
    "藍 蓝 藍色 蓝色 青 青色 あお ブルー 파랑 파란 파란색 파랑색 파",
    "O": "o orange 🟠 🟧 🧡 naranja anaranjado оранжевый оранжевая оранжевое "
    "橙 橘 橙色 橘色 だいだい オレンジ オレンジ色 주황 주황색 주",
    "P": "p purple violet 🟣 🟪 💜 morado morada violeta púrpura purpura lila violett "
    "фиолетовый фиолетовая фиолетовое 紫 紫色 むらさき パープル 보라 보라색 보",
    "W": "w white ⚪ ⬜ 🤍 blanco blanca weiß белый белая белое "
    "白 白色 しろ ホワイト 하양 하얀 하얀색 흰색 흰 하",
    "K": "k black ⚫ ⬛ 🖤 negro negra schwarz чёрный чёрная чёрное "
    "黑 黑色 黒 黒色 くろ ブラック 검정 검은 검은색 검정색 검",
}
