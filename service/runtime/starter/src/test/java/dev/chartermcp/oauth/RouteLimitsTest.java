package dev.chartermcp.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.OAuthClient;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** No route lets one sender cause writes or checks without end. */
class RouteLimitsTest {
    @Test
    void aKeyHolderIsLimitedInCodesAndUserInfoAndAStrangerInGuessesAtRevoking() throws IOException {
        try (var server = OAuthServer.start("RATE_LIMIT_MAX=2")) {
            var oauth = new OAuthClient(server::client);

            assertThat(thrice(() -> oauth.submit(oauth.authorize(), "key=dsk_acme")))
                    .containsExactly(303, 303, 429);
            assertThat(thrice(server.client().at("/oauth/userinfo").as("dsk_acme")::get))
                    .containsExactly(200, 200, 429);
            assertThat(thrice(() -> oauth.form("/oauth/revoke").post("client_id=unknown&token=t")))
                    .containsExactly(401, 429, 429);
        }
    }

    private static List<Integer> thrice(Supplier<Answer> request) {
        return Stream.generate(request).limit(3).map(Answer::status).toList();
    }
}
