# In this folder, every paygym command loads the pack.
packs: [.]
