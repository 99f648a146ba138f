//! The trained models, in the binary and on disk.

use std::path::Path;

use shingi_learn::model_file::{self, Model, ModelError, ModelFiles, Provenance};

use crate::link::model::LinkModel;
use crate::mention::Role;
use crate::role::model::RoleModel;

/// The role model and the linker. The default has learnt nothing, and is where training starts.
#[derive(Clone, Debug, Default)]
pub struct MoneyModels {
    /// Gives an amount its role.
    pub roles: RoleModel,
    /// Gives it its row.
    pub links: LinkModel,
}

impl MoneyModels {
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
        let labels = Role::OF_MONEY.iter().map(|role| role.name().to_owned()).collect();
        model_file::save(folder, &self.roles, Provenance { labels, ..provenance.clone() })?;
        model_file::save(folder, &self.links, provenance)
    }
}
