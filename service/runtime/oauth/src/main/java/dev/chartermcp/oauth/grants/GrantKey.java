package dev.chartermcp.oauth.grants;

import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.request.RequestRefusedException;

/**
 * What seals the secret inside one grant. It travels in the grant's codes and tokens and is never stored, so a copy of the
 * store opens nothing, and a new {@code JWT_SECRET} loses nothing.
 */
record GrantKey(String value) {
    private static final char SEPARATOR = '.';

    static GrantKey generate() {
        return new GrantKey(Unguessable.token());
    }

    static GrantKey in(String codeOrRefreshToken) {
        return new GrantKey(codeOrRefreshToken.substring(codeOrRefreshToken.indexOf(SEPARATOR) + 1));
    }

    /** A new code or refresh token that carries this key. */
    String newToken() {
        return Unguessable.token() + SEPARATOR + value;
    }

    String seal(String secret) {
        return new Seal(value).close(secret);
    }

    /** Fails with a 401 unless this key sealed it. */
    String open(String sealed) {
        return new Seal(value).open(sealed).orElseThrow(RequestRefusedException::invalidKey);
    }

    @Override
    public String toString() {
        return "[secret]";
    }
}
