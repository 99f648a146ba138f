#!/bin/sh
# Double-click this to open your archive in the browser.
exec "$(dirname "$0")/shingi" serve
