package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A {@code user:password} for HTTP Basic. One with no colon is a user with no password, as APIs take their keys. */
final class Logins {
    private static final int SHORTEST_KEY = 20;
    private static final int LONGEST_FILLER = 15;

    private Logins() {}

    /** The value of a header. */
    static String basic(String login) {
        return "Basic " + encoded(login);
    }

    /** A user's name is no secret, and is often in the data. A key that stands in its place, before a filler, is one. */
    static Stream<String> secretsIn(String login) {
        String user = StringUtils.substringBefore(login, ':');
        String password = StringUtils.substringAfter(login, ':');
        boolean mayBeKey = user.length() >= SHORTEST_KEY && !user.contains("@") && password.length() <= LONGEST_FILLER;
        return Stream.of(
                login,
                encoded(login),
                StringUtils.stripEnd(encoded(login), "="),
                password.isEmpty() || mayBeKey ? user : "",
                mayBeKey && password.length() == 1 ? "" : password);
    }

    private static String encoded(String login) {
        return Base64.getEncoder().encodeToString((login.contains(":") ? login : login + ":").getBytes(UTF_8));
    }
}
