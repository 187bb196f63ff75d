# The release whose promises are guarded, for the scripts beside this file.
release=3a18ee3
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
guard=${CARGO_TARGET_DIR:-$checkout/target}/released
export CARGO_TARGET_DIR=$guard/target

# Outside the checkout, as cargo would add its configuration to the tree's own.
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

# unpack [PATH...]: the release's files, dated now so that cargo takes them as changed.
unpack() {
  git -C "$checkout" archive "$release" -- "$@" | tar -x -m -C "$tree"
}
