package dev.chartermcp.oauth.clients;

import java.net.URI;
import java.util.regex.Pattern;

/** Where a code may be sent. */
public final class RedirectUris {
    /** The one step beyond the specification's "https or loopback". */
    private static final String CURSOR = "cursor://anysphere.cursor-mcp/oauth/callback";

    private static final Pattern LOOPBACK =
            Pattern.compile("^(http://(?:localhost|127\\.0\\.0\\.1|\\[::1]))(?::\\d{1,5})?(?=[/?]|\\z)");
    private static final int MAX_LENGTH = 512;

    private RedirectUris() {}

    static boolean isAllowed(URI uri) {
        boolean https = "https".equals(uri.getScheme()) && uri.getHost() != null && uri.getUserInfo() == null;
        return (https || isLoopback(uri) || uri.toString().equals(CURSOR))
                && uri.getFragment() == null
                && uri.toString().length() <= MAX_LENGTH;
    }

    public static boolean isLoopback(URI uri) {
        return LOOPBACK.matcher(uri.toString()).find();
    }

    /** Exact, except that a program on the user's machine listens on whichever port it can get. */
    static boolean matches(String registered, String requested) {
        return withoutLoopbackPort(registered).equals(withoutLoopbackPort(requested));
    }

    private static String withoutLoopbackPort(String uri) {
        return LOOPBACK.matcher(uri).replaceFirst("$1");
    }
}
