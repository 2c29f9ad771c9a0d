package dev.chartermcp.catalogues.ignitionrag.evaluation;

import dev.chartermcp.api.ignitionrag.client.CollectionsClient;
import dev.chartermcp.api.ignitionrag.tools.ApplyRetrievalPresetInput;
import dev.chartermcp.api.ignitionrag.tools.ApplyRetrievalPresetOutput;
import dev.chartermcp.api.ignitionrag.tools.ApplyRetrievalPresetTool;
import dev.chartermcp.spi.ToolContext;
import reactor.core.publisher.Mono;

public final class ApplyRetrievalPreset implements ApplyRetrievalPresetTool {
    private final PresetMapper mapper;

    ApplyRetrievalPreset(PresetMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public Mono<ApplyRetrievalPresetOutput> call(ApplyRetrievalPresetInput input, ToolContext context) {
        return context.backend(CollectionsClient.class)
                .setRagConfig(
                        input.getCollectionId(),
                        RetrievalPreset.valueOf(input.getPreset()).settings())
                .map(inForce -> mapper.toOutput(input, inForce));
    }
}
