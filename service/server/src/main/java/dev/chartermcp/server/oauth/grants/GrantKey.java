package dev.chartermcp.server.oauth.grants;

import dev.chartermcp.common.Unguessable;

/**
 * What seals the key inside one grant. It travels in the grant's codes and tokens and is never stored, so a copy of the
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

    Seal seal() {
        return new Seal(value);
    }

    @Override
    public String toString() {
        return "[secret]";
    }
}
