"""Files that describe data: SQL, Prisma, GraphQL and `.env`."""
