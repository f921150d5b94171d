"""Read newspaper text: `listing.read_articles` yields each `article.Article`; `sorting` lists the formats."""
