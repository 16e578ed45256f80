//! Drafts in IndexedDB. Each is a whole scenario file, so it stays readable for as long as files do.
//! `www/failure.js` reads the same store.

use gloo::file::Blob;
use idb::{Database, DatabaseEvent, Error, Factory, KeyPath, ObjectStore, ObjectStoreParams, Query, TransactionMode};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

const DATABASE: &str = "tidemark";
const VERSION: u32 = 1;
const STORE: &str = "drafts";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub id: String,
    pub title: String,
    pub events: u32,
    pub saved_ms: f64,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: web_sys::Blob,
}

async fn open() -> Result<Database, Error> {
    let mut request = Factory::new()?.open(DATABASE, Some(VERSION))?;
    request.on_upgrade_needed(|event| {
        let mut parameters = ObjectStoreParams::new();
        parameters.key_path(Some(KeyPath::new_single("id")));
        // If this fails, so does the first transaction, which reports it.
        _ = event.database().and_then(|database| database.create_object_store(STORE, parameters));
    });
    request.await
}

async fn read(query: Option<Query>) -> Result<Vec<Draft>, Error> {
    let transaction = open().await?.transaction(&[STORE], TransactionMode::ReadOnly)?;
    let values = transaction.object_store(STORE)?.get_all(query, None)?.await?;
    Ok(values.into_iter().filter_map(|value| serde_wasm_bindgen::from_value(value).ok()).collect())
}

/// Whether the change was stored. A full disk shows only when the transaction ends.
async fn write(change: impl FnOnce(&ObjectStore) -> Result<(), Error>) -> Result<bool, Error> {
    let transaction = open().await?.transaction(&[STORE], TransactionMode::ReadWrite)?;
    change(&transaction.object_store(STORE)?)?;
    Ok(transaction.await?.is_committed())
}

/// The latest first.
pub async fn list() -> Result<Vec<Draft>, Error> {
    let mut drafts = read(None).await?;
    drafts.sort_by(|a, b| b.saved_ms.total_cmp(&a.saved_ms));
    Ok(drafts)
}

pub async fn file(id: &str) -> Result<Option<Blob>, Error> {
    Ok(read(Some(JsValue::from(id).into())).await?.pop().map(|draft| draft.file.into()))
}

pub async fn put(draft: &Draft) -> Result<bool, Error> {
    let value = serde_wasm_bindgen::to_value(draft).expect("a draft is plain data");
    write(|store| store.put(&value, None).map(drop)).await
}

pub async fn delete(id: &str) -> Result<bool, Error> {
    write(|store| store.delete(JsValue::from(id)).map(drop)).await
}
