package dev.chartermcp.spi.contract;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A value of {@code backend.actAs} or {@code <NAME>_ACT_AS}: whose credential a backend is called with.
 *
 * @param header the one that names the user; empty for any other kind
 */
public record ActingMode(Kind kind, String header) {

    /** What an operator may choose from, for messages. */
    public static final String CHOICES = "service, header:<Name>, own-key, exchange or connect";

    private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_-]{0,63}");

    /** HTTP, a proxy or this server gives each a meaning of its own, and some are dropped on the way. */
    private static final Pattern RESERVED_HEADER = Pattern.compile("authorization|cookie|host|connection|keep-alive"
            + "|upgrade|te|trailer|transfer-encoding|expect|range|date|via|origin|referer|user-agent|cache-control|pragma"
            + "|(accept|content|proxy|if|sec)(-.*)?|forwarded|x-forwarded-(for|host|port|proto|prefix)|x-real-ip"
            + "|x-http-method(-override)?|x-request-id|traceparent|tracestate");

    public enum Kind {
        /** What {@code import} writes. It is {@link #SERVICE} outside production, and is not served in it. */
        UNDECIDED,
        SERVICE,
        HEADER,
        OWN_KEY,
        EXCHANGE,
        CONNECT;

        public String wireName() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** In any case, and with spaces around the colon. Empty if {@code text} is no mode. */
    public static Optional<ActingMode> parse(String text) {
        String[] parts = text.split(":", 2);
        String word = plain(parts[0]).replace(' ', '-');
        String header = parts.length == 2 ? parts[1].strip() : "";
        return Stream.of(Kind.values())
                .filter(kind -> kind.wireName().equals(word))
                .filter(kind ->
                        kind == Kind.HEADER ? HEADER_NAME.matcher(header).matches() : parts.length == 1)
                .findFirst()
                .map(kind -> new ActingMode(kind, header));
    }

    /** Whether a backend could take {@code name} for this mode's header. Many ignore case, and read _ as -. */
    public boolean isHeader(String name) {
        return kind == Kind.HEADER && plain(name).equals(plain(header));
    }

    /** Whether its header has another job, in HTTP or for that backend, and so cannot name the user. */
    public boolean headerIsTakenIn(BackendContract backend) {
        BackendContract.IdentityHeaders identity = backend.identityHeaders();
        return RESERVED_HEADER.matcher(plain(header)).matches()
                || Stream.concat(
                                Stream.of(identity.organizationId(), identity.scopeType()),
                                backend.operations().stream()
                                        .flatMap(operation -> operation.credentialFields().stream())
                                        .map(Operation.CredentialField::name))
                        .anyMatch(name -> name != null && isHeader(name));
    }

    @Override
    public String toString() {
        return kind.wireName() + (header.isEmpty() ? "" : ":" + header);
    }

    private static String plain(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
