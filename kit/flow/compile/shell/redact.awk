# Copies its input with MASK in the place of each spelling of a secret. The arguments name the secrets in the environment.

BEGIN {
  ELLIPSIS = "\342\200\246"
  for (byte = 1; byte < 256; byte++) CODE[sprintf("%c", byte)] = byte
  for (argument = 1; argument < ARGC; argument++) {
    secret = ENVIRON[ARGV[argument]]
    for (table in ESCAPES) add(escaped(secret, ESCAPES[table]))
    add(collapsed(secret))
    add(base64(secret))
  }
  ARGC = 1
}

{ text = text $0 "\n" }

END {
  for (size = longest; size > 0; size--)
    for (spelling in SPELLINGS) if (length(spelling) == size) text = replaced(text, spelling, MASK)
  count = split(text, pieces, ELLIPSIS)
  for (piece = 1; piece < count; piece++) printf "%s%s", masked_end(pieces[piece]), ELLIPSIS
  printf "%s", pieces[count]
}

# The input has no carriage returns.
function add(spelling) {
  gsub(/\r/, "", spelling)
  SPELLINGS[spelling] = 1
  if (length(spelling) > longest) longest = length(spelling)
}

function replaced(rest, old, new,    done, at) {
  for (; (at = index(rest, old)); rest = substr(rest, at + length(old))) done = done substr(rest, 1, at - 1) new
  return done rest
}

# A text that was cut short can end in the start of a secret.
function masked_end(cut,    size, spelling) {
  for (size = length(cut) < longest ? length(cut) : longest; size >= SHORTEST_START; size--)
    for (spelling in SPELLINGS)
      if (substr(cut, length(cut) - size + 1) == substr(spelling, 1, size)) return substr(cut, 1, length(cut) - size) MASK
  return cut
}

# The table has an entry CODE=TEXT for each byte that changes. 128 stands for all from there on, and % for percent-encoding.
function escaped(plain, table,    entries, entry, change, at, code, key, done) {
  split(table, entries, / /)
  for (entry in entries) change[entries[entry] + 0] = substr(entries[entry], index(entries[entry], "=") + 1)
  for (at = 1; at <= length(plain); at++) {
    code = CODE[substr(plain, at, 1)]
    key = code < 128 ? code : 128
    done = done (!(key in change) ? substr(plain, at, 1) : change[key] == "%" ? sprintf("%%%02X", code) : change[key])
  }
  return done
}

function collapsed(plain) {
  gsub(SPACES, " ", plain)
  gsub(/^ | $/, "", plain)
  return plain
}

# Three bytes make four digits. The padding is left out.
function base64(plain,    digits, at, bits, unit, done) {
  digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
  for (at = 1; at <= length(plain); at += 3) {
    bits = CODE[substr(plain, at, 1)] * 65536 + CODE[substr(plain, at + 1, 1)] * 256 + CODE[substr(plain, at + 2, 1)]
    for (unit = 64 * 64 * 64; unit >= 1; unit /= 64) done = done substr(digits, int(bits / unit) % 64 + 1, 1)
  }
  return substr(done, 1, int((length(plain) * 4 + 2) / 3))
}
