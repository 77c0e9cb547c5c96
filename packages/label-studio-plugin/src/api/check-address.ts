import { InputError } from "@tracemend/core";

// No message here repeats its input, since a token is easily pasted into the wrong place.

/** The server's address with its path prefix, and no slash at the end. */
export function checkedUrl(text: string): string {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError({
      cause: "Label Studio's URL does not start with http:// or https://.",
      remedy: "Give the address of its front page, such as https://label.example.com.",
    });
  }
  if (url.username || url.password) {
    throw new InputError({
      cause: "Label Studio's URL holds a user name or a password.",
      remedy: "Take them out. Only the token is sent.",
    });
  }
  return url.origin + url.pathname.replace(/(\/projects\/\d+\/(data|settings))?\/*$/, "");
}

export function checkedToken(text: string): string {
  const token = text.trim().replace(/^(Token|Bearer) +/i, "");
  if (/^[!-~]+$/.test(token)) return token;
  throw new InputError({
    cause: "Label Studio's token is empty, or holds a space or a character that no token has.",
    remedy: "Copy it again from Account & Settings.",
  });
}
