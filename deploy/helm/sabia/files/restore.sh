# Imports RESTORE_FILE from the working folder, or else the newest export there.
set -eu
name=${RESTORE_FILE:-$(ls sabia-*.jsonl | tail -n 1)}
echo "Restoring ${name:?there is no backup on this volume}."
exec sabia import "$name"
