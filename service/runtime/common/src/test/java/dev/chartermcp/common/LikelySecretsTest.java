package dev.chartermcp.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LikelySecretsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Bad key sk-1. | Bad key [secret].
            Incorrect API key provided: abc***xyz | Incorrect API key provided: [secret]
            postgres://ann:hunter2@db/x refused | postgres://[secret]@db/x refused
            GET /v1?api_key=hunter2&q=$1 | GET /v1?api_key=[secret]&q=$1
            {"token": "hunter2"} | {"token": "[secret]"}
            Authorization: Bearer hunter2 | Authorization: Bearer [secret]
            """)
    void aKeyIsBlankedByWhatLeadsUpToIt(String text, String shown) {
        assertThat(LikelySecrets.blank(text)).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Could not fetch https://example.com/a-long-page-name-of-2026?page=2: HTTP 404",
                "Collection 3f2b8c1e-7d4a-4e0b-9a55-0c1d2e3f4a5b is over its 100 MB",
                "The basic plan has no text-embedding-3-large; the key is over its quota"
            })
    void ordinaryWordsStay(String text) {
        assertThat(LikelySecrets.blank(text)).isEqualTo(text);
    }

    @Test
    void aRandomKeyIsBlankedWhereverItStands() {
        var random = new Random(21);
        for (int round = 0; round < 500; round++) {
            var bytes = new byte[30 + random.nextInt(40)];
            random.nextBytes(bytes);
            String key = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes) + round;

            assertThat(LikelySecrets.blank("No (" + key + ").")).isEqualTo("No ([secret]).");
        }
    }
}
