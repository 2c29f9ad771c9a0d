package dev.chartermcp.app;

import dev.chartermcp.api.ignitionrag.client.CollectionsClient;
import dev.chartermcp.api.ignitionrag.client.IngestionClient;
import dev.chartermcp.api.ignitionrag.client.WorkflowsClient;
import dev.chartermcp.api.ignitionrag.model.CreateCollectionRequest;
import dev.chartermcp.api.ignitionrag.model.CreateWorkflowRequest;
import dev.chartermcp.api.ignitionrag.model.IngestDocumentRequest;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.embedded.host.BackendHandle;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenants;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.codec.json.JacksonJsonDecoder;
import org.springframework.http.codec.json.JacksonJsonEncoder;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.support.WebClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import reactor.core.publisher.Flux;

/** Gives the development user a collection and a workflow. Loading it again adds only what is missing. */
final class Demo {
    static final String PROMPTS = """
            The collection "Harbour Bikes" and the workflow "Ask Harbour Bikes" are loaded. Connect a client, and try:

              1. Run the workflow "Ask Harbour Bikes" to find out what to do about a flat tyre.
              2. Run it again in French: que se passe-t-il en cas de vol ?
              3. Build a workflow that finds a bike's price in Harbour Bikes and words it with a template, then run it.
            """;

    private static final String COLLECTION = "Harbour Bikes";
    private static final List<String> DOCUMENTS = List.of("handbook.md", "prices.csv", "conditions.txt");

    private final HttpServiceProxyFactory clients;

    /** It goes over HTTP, since another process may own the backend. */
    Demo(BackendHandle backend) {
        WebClient http = WebClient.builder()
                .baseUrl(backend.url().toString())
                .defaultHeaders(headers -> headers.setBearerAuth(backend.secret()))
                .defaultHeader(Tenants.ORGANIZATION_HEADER, DevKey.ORGANIZATION)
                .defaultHeader(Tenants.USER_HEADER, DevKey.USER)
                .codecs(codecs -> {
                    codecs.defaultCodecs().jacksonJsonEncoder(new JacksonJsonEncoder(Json.MAPPER));
                    codecs.defaultCodecs().jacksonJsonDecoder(new JacksonJsonDecoder(Json.MAPPER));
                    codecs.defaultCodecs().maxInMemorySize(-1);
                })
                .build();
        clients = HttpServiceProxyFactory.builderFor(WebClientAdapter.create(http))
                .build();
    }

    void load() throws IOException {
        String collectionId = collectionId();
        for (String filename : DOCUMENTS) {
            var document = new IngestDocumentRequest()
                    .collectionId(collectionId)
                    .filename(filename)
                    .content(read(filename));
            clients.createClient(IngestionClient.class).ingestDocument(document).block();
        }
        var workflow = Json.MAPPER
                .readValue(read("workflow.json"), CreateWorkflowRequest.class)
                .defaultCollectionId(collectionId);
        WorkflowsClient workflows = clients.createClient(WorkflowsClient.class);
        workflows
                .listWorkflows()
                .filter(all -> all.stream().noneMatch(one -> workflow.getName().equals(one.getName())))
                .flatMap(absent -> workflows.createWorkflow(workflow))
                .block();
    }

    private String collectionId() {
        CollectionsClient collections = clients.createClient(CollectionsClient.class);
        return collections
                .listCollections(null, null)
                .flatMapMany(Flux::fromIterable)
                .filter(collection -> collection.getName().equals(COLLECTION))
                .next()
                .switchIfEmpty(collections.createCollection(new CreateCollectionRequest()
                        .name(COLLECTION)
                        .description("Sample documents of a bicycle hire shop.")))
                .blockOptional()
                .orElseThrow()
                .getId();
    }

    private static String read(String name) throws IOException {
        return new ClassPathResource("demo/" + name, Demo.class.getClassLoader())
                .getContentAsString(StandardCharsets.UTF_8);
    }
}
