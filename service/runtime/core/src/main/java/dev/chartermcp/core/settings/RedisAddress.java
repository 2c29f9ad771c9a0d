package dev.chartermcp.core.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisURI;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.web.util.UriComponentsBuilder;
import org.springframework.web.util.UriUtils;

/** Reads {@code REDIS_URL}: one server, or the Sentinels that know where the primary is. */
public final class RedisAddress {
    private static final Pattern ONE_SERVER = Pattern.compile("rediss?://([^@/?#]*@)?[^@/?#]+(/\\d*)?(\\?.*)?");
    private static final Pattern SENTINELS =
            Pattern.compile("rediss?-sentinel://([^@/?#]*@)?[^@/?#]+(/\\d*)?(\\?[^#]*)?(#[^@]+)?");

    private RedisAddress() {}

    /** Empty if it is malformed. The reason is dropped, as it would quote the password. */
    public static Optional<RedisURI> parse(String url) {
        try {
            if (SENTINELS.matcher(url).matches()) {
                return Optional.of(ofSentinels(url));
            }
            return Optional.of(url)
                    .filter(ONE_SERVER.asMatchPredicate())
                    .map(RedisURI::create)
                    .filter(address -> address.getHost() != null);
        } catch (IllegalArgumentException | IllegalStateException malformed) {
            return Optional.empty();
        }
    }

    /** The URL's own password is the primary's. Lettuce's form has no place for that of the Sentinels. */
    private static RedisURI ofSentinels(String url) {
        RedisURI address = RedisURI.create(url);
        String password = UriComponentsBuilder.newInstance()
                .query(URI.create(url).getRawQuery())
                .build()
                .getQueryParams()
                .getFirst("sentinelPassword");
        if (password != null) {
            address.getSentinels().forEach(sentinel -> sentinel.setAuthentication(UriUtils.decode(password, UTF_8)));
        }
        return address;
    }
}
