package dev.chartermcp.core.backend;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request and its reply as they crossed the wire, but with every secret masked.
 *
 * @param reply absent if none began
 * @param failure why the reply is missing or incomplete
 */
public record ShownExchange(
        Message request, @Nullable Message reply, @Nullable String failure, long millis) {

    /** The body is decompressed, and {@code remark} says what of it is not shown. */
    public record Message(
            String line,
            List<Header> headers,
            @Nullable String body,
            @Nullable String remark) {}

    public record Header(String name, String value) {}
}
