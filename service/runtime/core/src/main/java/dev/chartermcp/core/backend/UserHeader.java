package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.core.backend.encoding.BodyWriter;
import dev.chartermcp.core.backend.encoding.Payload;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.ActingMode;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Names the user in a header, beside the operator's credential. A backend may take the same name from the query, a cookie or
 * a form first, as Gitea does, so a request that has it there is refused.
 *
 * @param settings starts the names of the catalogue's variables
 */
record UserHeader(ActingMode mode, String settings) {

    private static final Pattern NAME_OF_A_PAIR = Pattern.compile("(?:^|[&;])([^=&;]++)");

    /** Throws a {@link ToolException} unless the request is then that user's and nobody else's. */
    void write(HttpHeaders headers, BackendRequest request, Caller caller) {
        String user = caller.userId();
        // A backend may take a name that it does not know for no name, and act as the operator.
        if (user == null || user.equals(ActAs.DEVELOPMENT_USER)) {
            throw UserCredential.required(
                    "This server names each user to the backend, and this credential is no user's. Nothing was sent.",
                    ("Sign in, or use a key from \"keys create --catalogue %s --user NAME\". For the local key and over stdio,"
                                    + " the operator sets %sUSER_ID to a user of the backend.")
                            .formatted(caller.catalogue(), settings));
        }
        if (Stream.of(
                        namesIn(StringUtils.substringAfter(request.target(), '?')),
                        namesIn(headers.get(BackendRequest.COOKIE, "")),
                        fieldsOf(request.body(), request.operation()))
                .anyMatch(names -> names.anyMatch(this::isOurs))) {
            throw refusal("Nothing in a request may be called \"%s\", since that says who is calling."
                    .formatted(mode.header()));
        }
        // A proxy drops the headers that Connection lists.
        List.copyOf(headers.names()).stream()
                .filter(name -> mode.isHeader(name) || name.equalsIgnoreCase("Connection"))
                .forEach(headers::remove);
        headers.set(mode.header(), user);
    }

    private boolean isOurs(String name) {
        return mode.isHeader(StringUtils.substringBefore(name, '[').replace('.', '_'));
    }

    /** By the type that is sent, since a file's is the caller's to choose. */
    private Stream<String> fieldsOf(@Nullable Payload body, Operation operation) {
        if (body == null) {
            return Stream.empty();
        }
        if (Strings.CI.contains(body.contentType(), MediaTypes.FORM)) {
            return namesIn(new AsciiString(body.content().nioBuffer(), /* copy= */ false));
        }
        if (!Strings.CI.contains(body.contentType(), "multipart/")) {
            return Stream.empty();
        }
        Operation.Body described = operation.body();
        if (described == null || !BodyWriter.hasFields(described)) {
            throw refusal("A body cannot be sent ready-made as multipart, since a part could say who is calling.");
        }
        // A field with an encoding may be sent as its own properties.
        return Stream.concat(
                body.value().propertyNames().stream(),
                described.encoding().keySet().stream()
                        .flatMap(field -> body.value().path(field).propertyNames().stream()));
    }

    private static Stream<String> namesIn(CharSequence pairs) {
        return NAME_OF_A_PAIR.matcher(pairs).results().map(pair -> decoded(pair.group(1)));
    }

    private static String decoded(String name) {
        try {
            return URLDecoder.decode(name, UTF_8);
        } catch (IllegalArgumentException sentAsGiven) {
            return name;
        }
    }

    private static ToolException refusal(String message) {
        return new ToolException(
                "INVALID_ARGUMENTS", message, "That request was not sent. This server acts only as you.");
    }
}
