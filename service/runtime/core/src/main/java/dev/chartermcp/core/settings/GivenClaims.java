package dev.chartermcp.core.settings;

import dev.chartermcp.spi.Caller;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Groups and roles that an operator gives to a caller whom no identity provider describes. */
public final class GivenClaims {
    private GivenClaims() {}

    /**
     * Reads items such as {@code roles=admin}. One with no name is another value of the claim before it.
     *
     * @param problems is told of each item that is neither, in words that follow the name of the setting
     */
    public static Map<String, Set<String>> parse(List<String> items, Consumer<String> problems) {
        Map<String, Set<String>> claims = new HashMap<>();
        String name = "";
        for (String item : items) {
            int sign = item.indexOf('=');
            name = sign < 0 ? name : item.substring(0, sign).strip();
            String value = item.substring(sign + 1).strip();
            if (name.isEmpty() || value.isEmpty() || StringUtils.containsWhitespace(name)) {
                problems.accept("has \"%s\"; write claim=value, such as roles=admin.".formatted(item));
            } else {
                claims.computeIfAbsent(name, absent -> new HashSet<>()).add(value);
            }
        }
        return claims;
    }

    /** The caller with {@code given} beside its own claims. */
    public static Caller addedTo(Caller caller, Map<String, Set<String>> given) {
        if (given.isEmpty()) {
            return caller;
        }
        Map<String, Set<String>> claims = new HashMap<>(caller.claims());
        given.forEach((name, values) -> claims.merge(
                name,
                values,
                (own, more) -> Stream.concat(own.stream(), more.stream()).collect(Collectors.toSet())));
        return caller.withClaims(claims);
    }
}
