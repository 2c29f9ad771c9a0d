// Runs a user's code, which arrives as data, so that no text in it can become part of this.
(async () => {
  const { parse, stringify } = JSON;
  const show = part => typeof part === 'object' ? stringify(part, (key, it) => typeof it === 'bigint' ? `${it}` : it) : String(part);
  for (const level of ['log', 'info', 'warn', 'error', 'debug']) {
    console[level] = (...parts) => void host.log(parts.map(show).join(' '));
  }

  // QuickJS has no Intl, and would ignore a locale or options.
  const withoutLocales = (type, name, position = 0, plain = type.prototype[name]) => {
    type.prototype[name] = function (...all) {
      const [locale, options] = all.slice(position);
      if ((locale !== undefined && !/^en(-US)?$/i.test(locale)) || Object.keys(options ?? {}).length > 0) {
        throw new RangeError(`${name} takes no options and no locale but en-US here, as the sandbox has no Intl`);
      }
      return plain.apply(this, all);
    };
  };
  const order = (left, right) => left < right ? -1 : left > right ? 1 : 0;
  const accented = text => text.normalize('NFD').toLowerCase();
  const bare = text => accented(text).replace(/\p{M}/gu, '');
  for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) withoutLocales(Date, name);
  for (const name of ['toLocaleLowerCase', 'toLocaleUpperCase']) withoutLocales(String, name);
  withoutLocales(Array, 'toLocaleString');
  for (const type of [Number, BigInt]) {
    withoutLocales(type, 'toLocaleString', 0, function () {
      const [whole, fraction] = String(this.toFixed ? +this.toFixed(3) : this).split('.');
      return whole.replace(/\B(?=(\d{3})+$)/g, ',') + (fraction ? '.' + fraction : '');
    });
  }
  withoutLocales(String, 'localeCompare', 1, function (other) {
    const [left, right] = [String(this).normalize(), String(other).normalize()];
    return order(bare(left), bare(right)) || order(accented(left), accented(right)) || order(right, left);
  });

  // A whole number that a double would round travels as text behind a mark, and is a BigInt to the code.
  const mark = host.mark();
  const read = (key, it) => typeof it === 'string' && it.startsWith(mark) ? BigInt(it.slice(mark.length)) : it;
  function write(key, it) {
    const given = this[key];
    const unfit = (typeof given === 'number' || given instanceof Date) && !Number.isFinite(+given) ? String(given)
      : given instanceof Map || given instanceof Set || given instanceof Promise ? 'a ' + given.constructor.name : '';
    if (unfit) throw new TypeError(`the result has ${unfit}${key && ` at "${key}"`}, which JSON cannot hold`);
    return typeof it === 'bigint' ? mark + it : it;
  }

  try {
    const scope = host.scope();
    const { value, input, vars, item, index } = scope.includes(mark) ? parse(scope, read) : parse(scope);
    const AsyncFunction = (async () => {}).constructor;
    const body = new AsyncFunction('value', 'input', 'vars', 'item', 'index', host.code());
    const json = stringify(await body(value, input, vars, item, index), write) ?? '';
    host.succeed(json.includes(mark) ? json.replace(new RegExp(`"${mark}(-?\\d+)"`, 'g'), '$1') : json);
  } catch (error) {
    host.fail(String(error ?? 'out of memory'));
  }
})();
