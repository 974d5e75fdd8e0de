#!/usr/bin/env bash
# Pictures of every depth read as ImageMagick reads them, and damaged ones are refused.
# shellcheck source=tests/shell/check.sh
source "$(dirname "$0")/check.sh"

cat >height.lua <<'END'
local lob = require "lob"
local rows = lob.image(lob.param("file", "")):heights()
print(("%.5f"):format(rows[#rows - 1][3]))
END

reads_right() {
  local want
  want=$(convert "$1" -precision 12 -format '%[fx:(p{2,h-2}.r+p{2,h-2}.g+p{2,h-2}.b)/3]' info:)
  gives 0 "$(LC_ALL=C printf %.5f "$want")" run height.lua --set file="$1"
}

refused() {
  gives 1 "can't read the image $1" run height.lua --set file="$1"
}

convert -seed 1 -size 513x513 plasma: -depth 16 colour.png
convert colour.png -colorspace Gray grey.png
convert grey.png deep.pgm
convert grey.png -depth 12 twelve.pgm
convert grey.png -depth 4 four.pgm
convert colour.png deep.ppm
convert grey.png -resize 9x7! -compress none plain.pgm
convert colour.png -resize 40x30! -depth 8 small.png
for ending in bmp gif tga jpg pgm; do convert small.png -orient TopLeft "small.$ending"; done
for file in colour.png grey.png deep.pgm twelve.pgm four.pgm deep.ppm plain.pgm small.{png,bmp,gif,tga,pgm}; do
  claim "$file keeps its depth" reads_right "$file"
done
claim "a JPEG is read" gives 0 "0." run height.lua --set file=small.jpg

convert small.png -quality 100 -sampling-factor 1x1 plain.jpg
for tag in {1..8}; do
  {
    printf '\xff\xd8\xff\xe1\0\x22Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0%b\0\0\0\0\0\0\0' "\\0$(printf %o "$tag")"
    tail -c +3 plain.jpg
  } >photo.jpg
  want=$(convert photo.jpg -auto-orient -format '%[fx:(p{2,h-2}.r+p{2,h-2}.g+p{2,h-2}.b)/3]' info:)
  got=$("$lob" run height.lua --set file=photo.jpg)
  claim "a photo with orientation $tag is turned upright" awk "BEGIN { exit ($got - $want) ^ 2 > 0.008 ^ 2 }"
done

for file in grey.png deep.pgm plain.pgm small.{bmp,gif,tga,jpg,pgm}; do
  head -c $(($(stat -c %s "$file") * 9 / 10)) "$file" >"cut_$file"
  claim "$file is refused when cut short" refused "cut_$file"
done

# spoil FILE OFFSET BYTES
spoil() {
  printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}
convert small.png -define png:compression-level=0 stored.png
spoil stored.png 1000 'spoilt'
claim "a PNG with a wrong checksum is refused" refused stored.png
table=$(LC_ALL=C grep -obUaP '\xff\xc4' small.jpg | head -1 | cut -d: -f1)
spoil small.jpg $((table + 5)) '\x00\x00\x00\x00\x00\x00\x00\x00\x00\xff\xff\xff\xff\xff\xff\xff'
claim "a JPEG whose Huffman table overflows is refused" refused small.jpg
printf 'P5 3 2 100\n\x01\x01\x01\x01\x01\xff' >bright.pgm
claim "a sample above white is refused" refused bright.pgm
convert small.png small.hdr
claim "another format is refused" refused small.hdr

finish
