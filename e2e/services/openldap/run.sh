#!/bin/sh
# Runs an empty OpenLDAP on $URLS, with its files in $DATA. With --check, only tells whether it could.
set -eu

first() {
  for path in "$@"; do
    if [ -e "$path" ]; then echo "$path"; return; fi
  done
  return 1
}

missing() {
  echo "$1 is not installed. Install it, start Docker, or set E2E_SKIP_LDAP=1." >&2
  exit 1
}

# Debian, Fedora and Homebrew each have their own places.
slapd=$(command -v slapd || first /usr/sbin/slapd /opt/homebrew/opt/openldap/libexec/slapd /usr/local/opt/openldap/libexec/slapd) || missing OpenLDAP
schemas=$(first /etc/ldap/schema /opt/homebrew/etc/openldap/schema /usr/local/etc/openldap/schema /etc/openldap/schema) || missing OpenLDAP
command -v openssl >/dev/null || missing OpenSSL
if [ "${1:-}" = --check ]; then exit; fi

here=$(cd "$(dirname "$0")" && pwd)

# Ubuntu's AppArmor profile keeps the program at this path, and any link to it, from reading $DATA. A copy has no profile.
# It lies with the packages, because $DATA may be mounted noexec.
if [ "$slapd" -ef /usr/sbin/slapd ]; then
  copies=$here/../../../node_modules/.cache/openldap
  if ! cmp -s "$slapd" "$copies/slapd"; then
    mkdir -p "$copies"
    # Another stack may be starting the copy, so it is replaced in one step.
    cp "$slapd" "$copies/slapd.$$"
    mv -f "$copies/slapd.$$" "$copies/slapd"
  fi
  slapd=$copies/slapd
fi

mkdir -p "$DATA/db"
cd "$DATA"

# For the name that the backend uses on either runtime. Tests fetch it from the LDAPS port.
# The LibreSSL of macOS names the curve only when told to, and TLS refuses a key that does not.
[ -f cert.pem ] || openssl req -x509 -nodes -days 30 \
  -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -pkeyopt ec_param_enc:named_curve \
  -subj /CN=ldap -addext subjectAltName=DNS:ldap,IP:127.0.0.1 -keyout key.pem -out cert.pem 2>openssl.log ||
  { cat openssl.log; exit 1; }

{
  for schema in core cosine inetorgperson; do echo "include $schemas/$schema.schema"; done
  # Fedora and Homebrew build this backend in. Others have it as a module, in a folder that slapd knows.
  "$slapd" -VVV 2>&1 | grep -qx ' *mdb' || echo 'moduleload back_mdb'
  cat "$here/slapd.conf"
} >slapd.conf

# slapd sets memory aside for every file that it may open: 700 MB under Docker's default limit.
ulimit -n 1024
exec "$slapd" -f slapd.conf -h "$URLS" -d stats
