import { libraries, libraryFacts } from '../../schemas/dependencies';
import { apiChangeOf, devicePropertyChanges, type ApiChange } from '../../schemas/removed-apis';
import { compareVersions } from '../toolchain/version';

const namesIn = (text: string): string[] => text.match(/\b[A-Za-z_]\w+/g) ?? [];

/** The cure for an error, where one is known. `statement` is the source text that the error is about. */
export function adviceFor(message: string, statement: string, toolkitVersion: string): string | undefined {
  return apiAdvice(message, statement, toolkitVersion) ?? dependencyAdvice(message);
}

function apiAdvice(message: string, statement: string, toolkitVersion: string): string | undefined {
  const first = (
    names: string[],
    kind: ApiChange['change'],
    lookUp: (name: string) => ApiChange | undefined,
  ): string | undefined => {
    for (const name of names) {
      const change = lookUp(name);
      if (change?.change === kind && compareVersions(toolkitVersion, change.release) >= 0) {
        return `CUDA ${change.release} ${kind} ${name}: ${change.advice}.`;
      }
    }
    return undefined;
  };
  // What follows "did you mean" is not the name that is missing.
  const named = namesIn(message.replace(/did you mean.*/, ''));
  if (/has no member|no member named|is not a member/.test(message) && message.includes('cudaDeviceProp')) {
    return first(named, 'removed', (name) =>
      Object.hasOwn(devicePropertyChanges, name) ? devicePropertyChanges[name] : undefined,
    );
  }
  if (
    /is undefined|not (been )?declared|undeclared|no member|not a (template|member)|does not name a type|identifier not found/.test(
      message,
    )
  ) {
    // "texture" is also a usual name for a variable.
    return first(
      named.filter((name) => name !== 'texture' || /texture\s*</.test(statement)),
      'removed',
      apiChangeOf,
    );
  }
  if (/npp\w+Buffer(Host)?Size/.test(statement) && /\bint ?\*.*size_t/.test(message)) {
    return "This toolkit's NPP gives buffer sizes as size_t: change the variable's type.";
  }
  const isAboutArguments = /argument|convert|conversion|overloaded|matching function/.test(message);
  return isAboutArguments ? first(namesIn(statement).reverse(), 'changed', apiChangeOf) : undefined;
}

function dependencyAdvice(message: string): string | undefined {
  const header =
    /^(?:cannot open (?:source|include) file:? )?['"]?([\w/.+-]+\.h)['"]?(?::? (?:No such file|file not found)|$)/i.exec(
      message,
    )?.[1];
  const source = header
    ? Object.values(libraries).find(({ headers }) => headers?.includes(header))?.source
    : libraryFacts(/^cannot find -l([\w+-]+)/.exec(message)?.[1] ?? '')?.source;
  if (source) return `${source.charAt(0).toUpperCase()}${source.slice(1)}.`;
  if (message.startsWith('Unresolved extern function')) {
    return 'Device code calls a function in another file only with separate compilation: set <devicecompilation> to separate.';
  }
  const symbol = /^undefined reference to [`'](\w+)'/.exec(message)?.[1] ?? '';
  const library = /^cu[A-Z]/.test(symbol)
    ? 'cuda'
    : Object.keys(libraries).findLast(
        (name) => name !== 'cuda' && libraries[name]?.toolkit && new RegExp(`^${name}[A-Z]`).test(symbol),
      );
  return library && library !== 'nppi' ? `Add ${library} to the project's libraries.` : undefined;
}
