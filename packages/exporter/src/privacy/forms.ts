/** No shorter token is looked for, but for the id of an AWS key. The quick filter's speed rests on this. */
export const SHORTEST_TOKEN = 26;

/** A form of secret. All from its pattern's first group to its last is replaced; without one, the whole match. */
export interface Form {
  kind: string;
  pattern: RegExp;
  /** For a secret that may span several strings, what is replaced of it. */
  parts?: RegExp;
  /** Tells a secret from a stand-in of the same shape. */
  isReal?(value: string): boolean;
}

/** `YOUR_API_TOKEN_GOES_HERE` and `xxxxxxxx` have no digit, and few changes of case. */
const isRandom = (value: string): boolean =>
  /\d/.test(value.slice(4))
    ? /[a-z]/i.test(value)
    : (value.match(/[a-z][A-Z]/g)?.length ?? 0) * 8 > value.length;

const token = (kind: string, body: string): Form => ({
  kind,
  pattern: new RegExp(`(?<![A-Za-z])(?:${body})`, "g"),
  isReal: isRandom,
});

const STAND_IN =
  /^(\$\{?\w+\}?|\$\(.*|.*\{.*\}|<.*>|\[.*\]|%\w+%|%\(?\w*\)?s|(.)\2*|(my|your)?[_-]?(pass(word|wd)?|token|secret))$/i;

export const URL_PASSWORD: Form = {
  kind: "password in a URL",
  // Of several `@`, the last starts the host. A port followed by a list of addresses is no password.
  pattern: /:\/\/[^\s"'\\/:?#]{0,256}:(?!\d{1,5}[,;)?#\u2400])([^\s"\\/]{1,256})@(?=[\w[${<])/dg,
  isReal: (value) => !STAND_IN.test(value),
};

/** What a log or a program puts between the lines of a key: line numbers, marks of a diff, quotes. */
const GAP = String.raw`[\s"',:|>+#\u2192-]{1,40}(?:\d{1,6}[\s"':|\u2192]{1,24})?`;
const BASE64 = String.raw`[A-Za-z\d+/=]`;

/** A log often cuts a key off, so its last line is needed only to tell a short line of it from a word. */
const PRIVATE_KEY: Form = {
  kind: "private key",
  pattern: new RegExp(
    String.raw`PRIVATE KEY(?: BLOCK)?-----(?:[^"\n]{0,80}\n){0,5}?(?:${GAP})??([A-Za-z]${BASE64}{39,}` +
      String.raw`(?:${GAP}(?:${BASE64}{20,}|${BASE64}{1,19}(?=(?:${GAP}=\S{4})?${GAP}-{0,6}END)))*)`,
    "dg",
  ),
  parts: /[A-Za-z\d+/](?:[^"']*[A-Za-z\d+/=])?/g,
  // Between two quotes, these stand outside any string.
  isReal: (part) => !/^(?:[\d\s,:e+-]|true|false|null)*$/i.test(part),
};

/** What secretlint's preset has no rule for, or too narrow a one for logs. */
export const OWN_FORMS: readonly Form[] = [
  URL_PASSWORD,
  PRIVATE_KEY,
  {
    kind: "aws",
    pattern:
      /(?:secret_?access_?key|session_?token)["']?\s{0,4}(?::|=>|=|\s)\s{0,4}["']?([A-Za-z\d+/]{40,}={0,2})/dgi,
    isReal: (value) => isRandom(value) && !value.endsWith("EXAMPLEKEY"),
  },
  {
    kind: "authorization header",
    pattern: /(?:\bbearer|authorization["']?\s?[:=]\s?["']?(?:token|basic)) ([\w+/.~-]{25,}[\w+/]={0,2})/dgi,
    isReal: isRandom,
  },
  { kind: "aws", pattern: /\bAKIA[A-Z\d]{16}\b/g, isReal: (value) => !value.endsWith("EXAMPLE") },
  token("sk- key", "sk-(?=[\\w-]{0,60}[A-Za-z\\d]{16}|lf-)[\\w-]{23,}"),
  token("github", "gh[pousr]_[A-Za-z\\d]{30,}|github_pat_\\w{40,}"),
  token("huggingface", "hf_[A-Za-z\\d]{30,}"),
  token("google", "(?<![+/\\d])AIza[\\w-]{35}(?![\\w+/-])|ya29\\.[\\w.-]{40,}[\\w-]|GOCSPX-[\\w-]{28}"),
  token("json web token", "eyJ[\\w-]{14,2000}\\.eyJ[\\w-]{8,}\\.[\\w-]{16,}"),
  token("pypi", "pypi-AgE[\\w-]{50,}"),
  token("langsmith", "lsv2_(?:pt|sk)_\\w{32,}"),
  token("model provider", "(?:xai-|pplx-|r8_|tvly-(?:dev-|prod-)?)[A-Za-z\\d]{30,}|nvapi-[\\w-]{50,}"),
];

/** How the tokens of both rule sets start. The quick filter looks for these and no others. */
export const PREFIXES = [
  ...["AIza", "ya29.", "GOCSPX-"],
  ...["sk-", "gsk_", "hf_", "xai-", "pplx-", "r8_", "tvly-", "nvapi-", "lsv2_", "dapi", "eyJ", "pypi-AgE"],
  ...["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "npm_", "dckr_pat_", "glc_", "glsa_"],
  ...["xoxb-", "xoxp-", "xoxa-", "xoxo-", "xoxr-", "xapp-", "hooks.slack.com/", "SG.", "lin_api_", "ntn_"],
  ...["sk_live_", "sk_test_", "rk_live_", "rk_test_", "shppa_", "shpca_", "shpat_", "shpss_", "figd_"],
  ...[
    "ops_ey",
    "hvs.",
    "hvb.",
    "hvr.",
    "vcp_",
    "vci_",
    "vca_",
    "vcr_",
    "vck_",
    "cfk_",
    "cfut_",
    "cfat_",
    "tskey-",
  ],
];

export const EMAIL: Form = {
  kind: "emails",
  // `git@github.com:org/repo`, `icon@2x.png` and the user of a URL are no addresses. Starting at the `@`
  // is many times quicker than trying every word.
  pattern:
    /@(?<=(?<![\p{L}\d_.%+-]|:\/\/[^\s/"]{0,300})(?!git@)([\p{L}\d_][\p{L}\d_.%+-]{0,63})@)(?!\dx\.)((?:[\p{L}\d-]{1,63}\.){1,8}[a-zA-Z]{2,24})(?![\w(])/dgu,
};

export const PHONE: Form = {
  kind: "phones",
  // Bare digits are more often an id or a time, so a number needs a country code, or North America's grouping.
  pattern:
    /(?<![\w+.:/-])(?:\+[1-9]\d{0,2}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){6,12}|(?:1[ -])?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4})(?![\w:]|[.-]\d)/g,
  isReal: (value) => value.replace(/\D/g, "").length >= 9 && !/^\+\d+\.\d+$|^\+\d{4}-\d\d-\d\d/.test(value),
};
