# shellcheck shell=sh
# Sourced by every step that downloads: applies mirrors, credentials and certificates for that step alone.
#
# They arrive in the build argument FTP_PROXY, because the classic builder keeps only the predefined proxy arguments out
# of the history and the cache key, and secret mounts need BuildKit. Its lines, all optional:
#
#   mirror PREFIX REPLACEMENT               fetch the URLs that start with PREFIX from elsewhere
#   index URL                               where source packages find their build tools
#   machine HOST login NAME password WORD   credentials, as in .netrc
#   -----BEGIN CERTIFICATE-----             further authorities to trust, in PEM

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 711 "$scratch" # apt reads the certificates as its own user
printf '%s\n' "${FTP_PROXY:-}" | tr -d '\r' >"$scratch/settings"
unset FTP_PROXY ftp_proxy

# Copies its input, with the first mirror that fits applied to each word.
mirrored() {
    awk 'NR == FNR {
            sub(/\/+$/, "", $2); sub(/\/+$/, "", $3)
            if ($1 == "mirror") { prefix[++count] = $2; replacement[count] = $3 }
            next
        }
        {
            for (word = 1; word <= NF; word++)
                for (rule = 1; rule <= count; rule++)
                    if (index($word "/", prefix[rule] "/") == 1) {
                        $word = replacement[rule] substr($word, length(prefix[rule]) + 1)
                        break
                    }
            print
        }' "$scratch/settings" -
}

# The system's authorities and the given ones, for tools that bring a list of their own too.
trust_certificates() {
    bundle=$scratch/certificates.pem
    cat /etc/ssl/certs/ca-certificates.crt /etc/pki/tls/certs/ca-bundle.crt >"$bundle" 2>/dev/null || true
    sed -n '/BEGIN CERTIFICATE/,/END CERTIFICATE/p' "$scratch/settings" >>"$bundle"
    [ -s "$bundle" ] || return 0
    export SSL_CERT_FILE="$bundle" CURL_CA_BUNDLE="$bundle" REQUESTS_CA_BUNDLE="$bundle" \
        PIP_CERT="$bundle" GIT_SSL_CAINFO="$bundle"
    echo "Acquire::https::CaInfo \"$bundle\";" >>"$APT_CONFIG"
}

export NETRC="$scratch/.netrc" APT_CONFIG="$scratch/apt.conf" DEBIAN_FRONTEND=noninteractive
sed -n '/^machine /p' "$scratch/settings" >"$NETRC"
chmod 600 "$NETRC"

# apt gets a mirrored copy of its sources, so that the image's own stay as they are.
mkdir "$scratch/sources"
for sources in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
    if [ -f "$sources" ]; then mirrored <"$sources" >"$scratch/sources/${sources##*/}"; fi
done
cat >"$APT_CONFIG" <<END
Dir::Etc::SourceList "/dev/null";
Dir::Etc::SourceParts "$scratch/sources";
Dir::Etc::netrc "$NETRC";
Acquire::Retries "3";
END

trust_certificates
