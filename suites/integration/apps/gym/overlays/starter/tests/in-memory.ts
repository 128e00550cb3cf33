// Imported first, so that the store opens an empty database of its own.
process.env.DATABASE_PATH = ':memory:';
