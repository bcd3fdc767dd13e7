#!/bin/sh
# Makes a cluster on the first start, and runs the server.
set -eu

# Debian keeps the server's programs off the PATH.
for folder in /usr/lib/postgresql/*/bin; do PATH=$folder:$PATH; done

if [ ! -d "$PGDATA" ]; then
  echo "$PGPASSWORD" >"$PGDATA.password"
  initdb --no-sync --no-locale --encoding=UTF8 --auth=scram-sha-256 --username="$PGUSER" --pwfile="$PGDATA.password"
  # In a container, clients come from other addresses.
  echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
fi
exec postgres -c listen_addresses="$LISTEN" -c unix_socket_directories= -c fsync=off
