package dev.chartermcp.pact;

import au.com.dius.pact.consumer.BaseMockServer;
import au.com.dius.pact.consumer.MockHttpServerKt;
import au.com.dius.pact.consumer.PactVerificationResult;
import au.com.dius.pact.consumer.model.MockProviderConfig;
import au.com.dius.pact.core.model.PactSpecVersion;
import dev.chartermcp.core.backend.BackendAddress;
import dev.chartermcp.pact.source.Interaction;
import dev.chartermcp.pact.source.PactJson;
import dev.chartermcp.pact.source.PactSource;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Sends each backend request to a Pact mock of the next expected interaction, so that their order is checked too. */
final class MockBackends implements BackendAddress {

    private record Mock(String name, String credential, BaseMockServer server) {}

    private final List<Mock> mocks = new ArrayList<>();
    private int requests;

    synchronized void expect(PactSource source, List<Interaction> interactions) {
        requests = 0;
        for (Interaction interaction : interactions) {
            BaseMockServer server = MockHttpServerKt.mockServer(
                    new PactJson(source).pactOf(interaction),
                    MockProviderConfig.httpConfig("127.0.0.1", 0, PactSpecVersion.V3));
            server.start();
            mocks.add(new Mock(interaction.name(), source.examples().fill(source.credentialOf(interaction)), server));
        }
    }

    @Override
    public synchronized URI url() {
        requests++;
        return URI.create("http://127.0.0.1:" + current().server().getPort());
    }

    @Override
    public synchronized String credential() {
        return current().credential();
    }

    /** Stops the mocks, and gives how the requests differed from those expected. */
    synchronized List<String> finish() {
        List<String> problems = new ArrayList<>();
        if (requests != mocks.size()) {
            problems.add("%d requests were expected, and %d came".formatted(mocks.size(), requests));
        }
        for (Mock mock : mocks) {
            PactVerificationResult result = mock.server().validateMockServerState(null);
            if (!(result instanceof PactVerificationResult.Ok)) {
                problems.add(mock.name() + ": " + result.getDescription());
            }
            mock.server().stop();
        }
        mocks.clear();
        return problems;
    }

    private Mock current() {
        return mocks.get(Math.min(requests, mocks.size()) - 1);
    }
}
