package dev.chartermcp.embedded.ignitionrag.websearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.ignitionrag.models.Equipped;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WebSearchTest {
    @Test
    void sendsTheQueryAsTextAndKeepsToTheLimit() {
        assertThat(Equipped.BACKEND.bean(WebSearch.class).search("thé&format=html", 1))
                .containsExactly(
                        new WebResult("First", "https://one.example", "format=json&q=th%C3%A9%26format%3Dhtml"));
    }

    @Test
    void saysWhatToSetOrToCheck() {
        WebSearch unset = new WebSearch(new Variables(Map.of()));
        WebSearch notSearxng = new WebSearch(new Variables(Map.of("SEARXNG_URL", Equipped.MODEL.url())));

        assertThatThrownBy(() -> unset.search("tea", 1))
                .hasMessageContaining("SEARXNG_URL")
                .hasFieldOrPropertyWithValue("code", "WEB_SEARCH_NOT_CONFIGURED");
        assertThatThrownBy(() -> notSearxng.search("tea", 1)).hasMessageContaining("HTTP 404");
    }
}
