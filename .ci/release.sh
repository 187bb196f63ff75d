# The release whose promises are guarded, for the scripts beside this file.
release=3a18ee3
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
guard=${CARGO_TARGET_DIR:-$checkout/target}/released
export CARGO_TARGET_DIR=$guard/target

# unpack FOLDER [PATH...]: the release's files, dated now so that cargo takes them as changed.
unpack() {
  mkdir -p "$1"
  git -C "$checkout" archive "$release" -- "${@:2}" | tar -x -m -C "$1"
}
