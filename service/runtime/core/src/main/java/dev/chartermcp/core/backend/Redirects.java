package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.encoding.Escaping;
import dev.chartermcp.core.request.Hosts;
import dev.chartermcp.spi.BackendException;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A read follows a redirect within its backend's origin. Any other is reported, so the credential goes nowhere else. */
public final class Redirects {
    /** The code of the error for a redirect that was not followed. Its details have the {@code location}. */
    public static final String NOT_FOLLOWED = "BACKEND_REDIRECTED";

    private static final int MAX_IN_A_ROW = 5;
    private static final int MAX_SHOWN = 8_000;

    private Redirects() {}

    static boolean isOne(BackendReply reply) {
        int status = reply.status();
        return ((status >= 301 && status <= 303) || status == 307 || status == 308)
                && reply.headers().contains(HttpHeaderNames.LOCATION);
    }

    /**
     * The request that follows {@code reply}, if one does. The server's own checks follow nothing, since a page to sign in
     * would pass for a success.
     *
     * @param request as it was before any credential was added
     * @param base the URL at which its operation is served
     */
    static @Nullable BackendRequest next(BackendRequest request, BackendReply reply, Sender sender, URI base) {
        if (sender.caller() == null || !reads(request, sender) || request.redirects() >= MAX_IN_A_ROW) {
            return null;
        }
        URI location = locationOf(request, reply, base);
        if (location == null || !Hosts.originOf(location).equals(Hosts.originOf(base))) {
            return null;
        }
        String target = (location.getRawPath().isEmpty() ? "/" : location.getRawPath())
                + (location.getRawQuery() == null ? "" : "?" + location.getRawQuery());
        return new BackendRequest(
                request.operation(),
                target,
                request.headers(),
                request.body(),
                request.isRead(),
                request.redirects() + 1);
    }

    /** The error for a redirect that is not followed, with the {@code secrets} blanked. */
    static BackendException report(BackendRequest request, BackendReply reply, Sender sender, SecretMask secrets) {
        int status = reply.status();
        String location = secrets.blank(reply.headers().get(HttpHeaderNames.LOCATION), MAX_SHOWN);

        return new BackendException(
                status,
                NOT_FOLLOWED,
                "The backend answered with a redirect (HTTP %d) to %s. Only a read follows one, on the same origin and at most %d times."
                        .formatted(status, location, MAX_IN_A_ROW),
                sender.changes(request) && status <= 303
                        ? Outages.CHECK_FIRST
                        : "If that address is what you asked for, use it. If the thing has moved, call again with its new name."
                                + " If the backend has, tell the operator.",
                Json.object().put("location", location));
    }

    private static boolean reads(BackendRequest request, Sender sender) {
        return request.method().equals("HEAD") || (request.method().equals("GET") && !sender.changes(request));
    }

    private static @Nullable URI locationOf(BackendRequest request, BackendReply reply, URI base) {
        // The fragment is never sent, and servers leave spaces and brackets in a location unescaped.
        String given = StringUtils.substringBefore(reply.headers().get(HttpHeaderNames.LOCATION), '#');
        String host = base.getScheme() + "://" + base.getRawAuthority();
        String asked = host + StringUtils.substringBefore(request.targetAt(base), '?');
        String origin = given.startsWith(host) ? host : "";
        String reference = origin
                + Escaping.TEMPLATE.apply(given.substring(origin.length()).getBytes(ISO_8859_1));
        try {
            // URI resolves a bare query by a rule older than RFC 3986's.
            return reference.startsWith("?") ? new URI(asked + reference) : new URI(asked).resolve(new URI(reference));
        } catch (URISyntaxException malformed) {
            return null;
        }
    }
}
