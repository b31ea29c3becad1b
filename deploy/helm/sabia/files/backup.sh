# Exports everything into the working folder, and then deletes all but the newest BACKUP_KEEP exports.
set -eu
rm -f .sabia-*.jsonl.*
name=sabia-$(date -u +%Y%m%dT%H%M%SZ).jsonl
sabia export "$name"
sync "$name" .
ls -r sabia-*.jsonl | tail -n "+$((BACKUP_KEEP + 1))" | xargs rm -f
echo "Wrote $name."
