/** How a database and its client tell strings, comments and the client's own commands from SQL. */
export interface Dialect {
  /** Matches one piece of text that is not SQL, at the place where it starts. It must be sticky. */
  readonly data: RegExp;
  /** Matches a command for the client, likewise. */
  readonly command: RegExp;
}

export interface Sql {
  /** Each statement as upper-case words and signs. A string or quoted name is one token, `'`. */
  readonly statements: string[][];
  /** Lines for the client itself, such as `.tables` or `\! ls`. */
  readonly commands: string[];
}

const TOKEN = /[\w$]+|\S/y;
const SPACE = /\s+/y;

export const DIALECTS = {
  postgres: {
    data: /--.*|\/\*[\s\S]*?(?:\*\/|$)|[eE]'(?:[^'\\]+|\\[\s\S]?|'')*'?|'[^']*'?|"[^"]*"?|(\$\w*\$)[\s\S]*?(?:\1|$)/y,
    command: /\\.*/y,
  },
  mysql: {
    // What stands in `/*! … */` is run.
    data: /--(?=\s).*|#.*|\/\*!\d*|\*\/|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^'\\]+|\\[\s\S]?)*'?|"(?:[^"\\]+|\\[\s\S]?)*"?|`[^`]*`?/y,
    command: /\\!.*|(?<=^|[;\n] ?)(?:system|source|\\\.) [^;\n]*/iy,
  },
  sqlite: {
    data: /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?/y,
    command: /(?<=^|\n)\.[^\n]*/y,
  },
  standard: {
    data: /--.*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?/y,
    command: /(?<=^|\n)(?::?!!.*|GO\b)/iy,
  },
} satisfies Record<string, Dialect>;

/** Splits SQL into statements, so that what strings and comments hold stays data. */
export function splitSql(text: string, dialect: Dialect): Sql {
  let statement: string[] = [];
  const sql: Sql = { statements: [statement], commands: [] };
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const next = () => {
    statement = [];
    sql.statements.push(statement);
  };

  for (take(SPACE); at < text.length; take(SPACE)) {
    const command = take(dialect.command);
    const data = command ? undefined : take(dialect.data);
    if (command) {
      sql.commands.push(command);
      next();
    } else if (data?.startsWith('$') && statement[0] === 'DO') {
      // The body of a DO block runs at once, unlike that of a function.
      const body = data.slice(data.indexOf('$', 1) + 1);
      for (const inner of splitSql(body.replaceAll('$', ' '), dialect).statements) sql.statements.push(inner);
    } else if (data) {
      if (!/^[-#/*]/.test(data)) statement.push("'");
    } else {
      const token = take(TOKEN) ?? '';
      if (token === ';') next();
      else statement.push(token.toUpperCase());
    }
  }
  return { ...sql, statements: sql.statements.filter((each) => each.length > 0) };
}
