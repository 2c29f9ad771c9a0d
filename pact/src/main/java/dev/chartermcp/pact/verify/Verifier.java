package dev.chartermcp.pact.verify;

import static java.util.Objects.requireNonNull;

import au.com.dius.pact.core.matchers.BodyMismatch;
import au.com.dius.pact.core.model.BasePact;
import au.com.dius.pact.provider.ProviderClient;
import au.com.dius.pact.provider.ProviderInfo;
import au.com.dius.pact.provider.ProviderVerifier;
import au.com.dius.pact.provider.VerificationFailureType;
import au.com.dius.pact.provider.VerificationResult;
import dev.chartermcp.pact.source.Interaction;
import dev.chartermcp.pact.source.PactJson;
import dev.chartermcp.pact.source.PactSource;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.util.Timeout;

/** Runs interactions through Pact's verifier, each in its provider state. */
public final class Verifier implements AutoCloseable {

    private final PactSource source;
    private final Provider provider;
    private final StateClient states;
    private final ProviderVerifier pactVerifier = new ProviderVerifier();
    private final ProviderInfo info;
    private final CloseableHttpClient http;

    public Verifier(PactSource source, Provider provider) {
        this.source = source;
        this.provider = provider;
        states = new StateClient(provider);
        pactVerifier.setReporters(List.of());
        URI url = provider.url();
        info = new ProviderInfo(
                source.catalogue().name(), url.getScheme(), url.getHost(), url.getPort(), url.getPath());
        http = HttpClients.custom()
                .useSystemProperties()
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setResponseTimeout(Timeout.of(Provider.TIMEOUT))
                        .build())
                .addRequestInterceptorFirst((request, entity, context) -> moveCredential(request))
                .build();
    }

    /** What is wrong, a sentence each; nothing if the backend honours the interaction. */
    public List<String> verify(Interaction interaction) throws InterruptedException {
        List<String> problems = new ArrayList<>();
        String state = interaction.given();
        try {
            Map<String, String> values = new HashMap<>(Map.of(PactSource.CREDENTIAL, provider.credential()));
            if (state != null) {
                values.putAll(states.setUp(state, source.valuesNeededBy(interaction)));
            }
            problems.addAll(replay(new PactJson(source).pactOf(interaction), values));
            if (state != null) {
                states.tearDown(state);
            }
        } catch (IOException unreached) {
            problems.add(requireNonNull(unreached.getMessage()));
        }
        return problems.stream().map(provider::redact).toList();
    }

    @Override
    public void close() throws IOException {
        http.close();
    }

    private List<String> replay(BasePact pact, Map<String, String> values) {
        VerificationResult result = pactVerifier.verifyResponseFromProvider(
                info,
                requireNonNull(pact.getInteractions().get(0).asSynchronousRequestResponse()),
                "",
                new HashMap<>(),
                new ProviderClient(info, unused -> http),
                new HashMap<>(Map.of("providerState", values)),
                false,
                pact);
        return result instanceof VerificationResult.Failed failed
                ? failed.getFailures().values().stream()
                        .flatMap(List::stream)
                        .map(Verifier::describe)
                        .distinct()
                        .toList()
                : List.of();
    }

    private void moveCredential(HttpRequest request) {
        if (provider.authHeader() != null) {
            String credential =
                    request.getFirstHeader("Authorization").getValue().replaceFirst("^Bearer ", "");
            request.removeHeaders("Authorization");
            request.setHeader(provider.authHeader(), credential);
        }
    }

    private static String describe(VerificationFailureType failure) {
        if (failure instanceof VerificationFailureType.MismatchFailure found
                && found.getMismatch() instanceof BodyMismatch body) {
            return body.getPath() + ": " + body.getMismatch();
        }
        return failure.hasException() ? "The request failed: " + failure.getException() : failure.description();
    }
}
