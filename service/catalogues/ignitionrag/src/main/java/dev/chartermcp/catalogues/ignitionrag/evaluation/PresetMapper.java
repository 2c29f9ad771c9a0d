package dev.chartermcp.catalogues.ignitionrag.evaluation;

import dev.chartermcp.api.ignitionrag.model.RagConfig;
import dev.chartermcp.api.ignitionrag.tools.ApplyRetrievalPresetInput;
import dev.chartermcp.api.ignitionrag.tools.ApplyRetrievalPresetOutput;
import dev.chartermcp.catalogues.ignitionrag.StrictMapping;
import org.mapstruct.Mapper;

@Mapper(config = StrictMapping.class)
interface PresetMapper {
    ApplyRetrievalPresetOutput toOutput(ApplyRetrievalPresetInput input, RagConfig ragConfig);
}
