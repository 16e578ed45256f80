# Packs the static site as an archive, and puts it in target/site/ beside the one-file page.
source scripts/lib/site.sh

name=tidemark-$(sed -n '/^\[package\]/,/^$/s/^version = "\(.*\)"/\1/p' Cargo.toml)
rm -rf target/site
mkdir -p target/site
cp -R dist "target/site/$name"
cp LICENSE-* "target/site/$name"
tar -czf "target/site/$name.tar.gz" -C target/site "$name"
rm -r "target/site/$name"
cp dist/tidemark.html "target/site/$name.html"
say "Packed"
ls -lh target/site
