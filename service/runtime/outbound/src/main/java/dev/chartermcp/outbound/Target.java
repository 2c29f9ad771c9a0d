package dev.chartermcp.outbound;

import dev.chartermcp.outbound.OutboundException.Reason;
import java.net.IDN;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An http or https URL, read as forgivingly as an address bar would: spaces and accents are encoded. */
record Target(boolean secure, String host, int port, String pathAndQuery) {
    private static final Pattern UNSAFE = Pattern.compile("[^\\w\\-.~!$&'()*+,;=:@/?%]+|%(?!\\p{XDigit}{2})");
    private static final Pattern HOST = Pattern.compile("[\\w.-]+|\\[[\\p{XDigit}:.]+]");
    private static final HexFormat PERCENT = HexFormat.of().withPrefix("%").withUpperCase();
    private static final int MAX_PORT = 65_535;

    static Target parse(String url) {
        return parse(null, url);
    }

    /** Where a {@code Location} header leads from here. */
    Target resolve(String location) {
        return parse(url(), location.startsWith("?") ? pathAndQuery.split("\\?", 2)[0] + location : location);
    }

    String authority() {
        return port == (secure ? 443 : 80) ? host : host + ":" + port;
    }

    String origin() {
        return (secure ? "https://" : "http://") + authority();
    }

    String url() {
        return origin() + pathAndQuery;
    }

    private static Target parse(@Nullable String base, String text) {
        try {
            URL url = new URL(base == null ? null : new URL(base), text.strip());
            String host = IDN.toASCII(url.getHost()).toLowerCase(Locale.ROOT);
            if (!url.getProtocol().matches("https?") || !HOST.matcher(host).matches() || url.getPort() > MAX_PORT) {
                throw invalid();
            }
            if (url.getUserInfo() != null) {
                throw new OutboundException(Reason.INVALID_URL, "The URL must not hold a user name or password.");
            }
            String path = UNSAFE.matcher(url.getFile())
                    .replaceAll(unsafe -> PERCENT.formatHex(unsafe.group().getBytes(StandardCharsets.UTF_8)));
            int port = url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
            return new Target(url.getProtocol().equals("https"), host, port, path.startsWith("/") ? path : "/" + path);
        } catch (MalformedURLException | IllegalArgumentException malformed) {
            throw invalid();
        }
    }

    private static OutboundException invalid() {
        return new OutboundException(
                Reason.INVALID_URL, "The URL must be a whole http or https URL, such as https://example.com/page.");
    }
}
