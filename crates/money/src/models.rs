//! The trained models, in the binary and on disk.

use std::path::Path;

use shingi_learn::model_file::{self, Model, ModelError, ModelFiles, Provenance};

use crate::link::LinkModel;
use crate::role::{CLASSES, RoleModel};

/// The role model and the linker. The default has learnt nothing, and is where training starts.
#[derive(Clone, Debug, Default)]
pub struct Models {
    pub(crate) roles: RoleModel,
    pub(crate) links: LinkModel,
}

impl Models {
    /// The kinds of model file that they are kept in.
    pub const KINDS: [&str; 2] = [RoleModel::KIND, LinkModel::KIND];

    /// The models inside the binary.
    pub fn builtin() -> Self {
        Self {
            roles: model_file::embedded(include_bytes!("../models/roles.model"))
                .expect("the built-in role model is sound"),
            links: model_file::embedded(include_bytes!("../models/links.model")).expect("the built-in linker is sound"),
        }
    }

    /// The models that `task train bam` wrote into `folder`.
    pub fn load(folder: &Path) -> Result<Self, ModelError> {
        Self::decode(&ModelFiles::read(folder, &Self::KINDS)?)
    }

    /// As [`Self::load`], from files in memory.
    pub fn decode(files: &ModelFiles) -> Result<Self, ModelError> {
        Ok(Self { roles: files.model()?, links: files.model()? })
    }

    /// The models in `folder` if one is given, and else the built-in ones.
    pub fn load_or_builtin(folder: Option<&Path>) -> Result<Self, ModelError> {
        folder.map_or_else(|| Ok(Self::builtin()), Self::load)
    }

    /// Writes both models into `folder`.
    pub fn save(&self, folder: &Path, provenance: Provenance) -> Result<(), ModelError> {
        let labels = CLASSES.iter().map(|role| role.name().to_owned()).collect();
        model_file::save(folder, &self.roles, Provenance { labels, ..provenance.clone() })?;
        model_file::save(folder, &self.links, provenance)
    }

    /// Only what was learnt first. Of the built-in models, that is the part that has seen no official label.
    pub fn first_stage(mut self) -> Self {
        self.roles.stages.truncate(1);
        self.links.rankers.truncate(1);
        self.links.gates.truncate(1);
        self
    }
}
