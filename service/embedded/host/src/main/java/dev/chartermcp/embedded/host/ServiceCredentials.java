package dev.chartermcp.embedded.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;

/** The secrets that open a backend, as a Bearer token or in {@code header}. */
record ServiceCredentials(List<String> secrets, Optional<String> header) {
    private static final String BEARER = "Bearer ";

    static ServiceCredentials bearer(String secret) {
        return new ServiceCredentials(List.of(secret), Optional.empty());
    }

    boolean presentIn(HttpHeaders headers) {
        Stream<String> tokens = headers.getOrEmpty(HttpHeaders.AUTHORIZATION).stream()
                .filter(value -> value.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(value -> value.substring(BEARER.length()));
        return Stream.concat(tokens, header.map(headers::getFirst).stream()).anyMatch(this::isSecret);
    }

    private boolean isSecret(String offered) {
        return secrets.stream()
                .anyMatch(secret -> MessageDigest.isEqual(offered.getBytes(UTF_8), secret.getBytes(UTF_8)));
    }

    @Override
    public String toString() {
        return "ServiceCredentials";
    }
}
