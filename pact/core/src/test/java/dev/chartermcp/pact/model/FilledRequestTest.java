package dev.chartermcp.pact.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding.Place;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilledRequestTest {

    private static final List<String> PARTS =
            List.of("a", "/", "?", "#", "&", "=", "%", "%2F", "+", " ", "$1", "${id}", "\\", "\"", "é", "😀", "../");

    private static final PactRequest REQUEST = PactRequest.of(
                    "POST",
                    "/crates/c1/tags?before=1&near=c1&after=2",
                    Map.of("Content-Type", "application/json"),
                    "{\"tags\": [{\"of\": \"c1\"}, {\"of\": \"c1\"}]}".getBytes(UTF_8))
            .using(List.of(
                    new StateUse(Place.PATH, List.of(), "/crates/${id}/tags"),
                    StateUse.of(Place.QUERY, List.of("near"), "id"),
                    StateUse.of(Place.BODY_FIELD, List.of("tags", "1", "of"), "id")));

    @Test
    void anyValueArrivesWholeAndChangesNothingElse() {
        var random = new Random(7);
        for (int round = 0; round < 500; round++) {
            String value = random.ints(1 + random.nextInt(8), 0, PARTS.size())
                    .mapToObj(PARTS::get)
                    .collect(Collectors.joining());

            PactRequest filled = FilledRequest.of(REQUEST, Map.of("id", value));

            URI target = URI.create(filled.target());
            assertThat(target.getRawPath().split("/", -1))
                    .extracting(segment -> URLDecoder.decode(segment, UTF_8))
                    .containsExactly("", "crates", value, "tags");
            assertThat(target.getRawQuery().split("&", -1))
                    .extracting(pair -> URLDecoder.decode(pair, UTF_8))
                    .containsExactly("before=1", "near=" + value, "after=2");
            assertThat(filled.json().path("tags"))
                    .containsExactly(
                            Json.object().put("of", "c1"), Json.object().put("of", value));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", ".."})
    void aValueThatWouldReachAnotherRouteIsRefused(String value) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> FilledRequest.of(REQUEST, Map.of("id", value)))
                .withMessageContaining("another route");
    }
}
