# Checks the includes of the C files given, which lie under src/. A layer may
# include itself and layers of a lower rank, and only r/ and init.c may see R.
BEGIN {
  n = split("base graph,terms walk similarity detect,judge,predict r", ranks)
  for (i = 1; i <= n; i++) {
    split(ranks[i], peers, ",")
    for (j in peers) rank[peers[j]] = i
  }
}

function refuse(why) {
  print FILENAME ":" FNR ": " why
  failed = 1
}

FNR == 1 {
  split(FILENAME, path, "/")
  layer = path[2] == "init.c" ? "r" : path[2]
  if (!(layer in rank)) refuse("is in no layer")
}

/^ *# *include/ && layer in rank {
  split($0, quoted, /["<>]/)
  header = quoted[2]
  used = header
  sub(/\/[^\/]*$/, "", used)
  if (header ~ /^R/) used = "r"
  if (used in rank) {
    if (used != layer && rank[used] >= rank[layer])
      refuse(layer "/ may not include " header)
  } else if (/include *"/) {
    refuse("name " header " as layer/file.h")
  }
}

END { exit failed }
