#!/bin/sh
# usage: entry.sh FILE EVENT KEY
# Prints the line that an event's entry has under a key, such as "command".
sed -n "/\"$2\"/,\$p" "$1" | sed -n -E "s/^ *\"($3)\": \"(.*planhooks.*)\",\$/\\2/p" | head -1 | sed -E 's/\\(["\\])/\1/g'
